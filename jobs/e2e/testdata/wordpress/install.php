<?php
// Installs the site with plain permalinks, and prints the application password of a user of each role.
require __DIR__ . '/config.php';
(new mysqli('localhost', DB_USER, DB_PASSWORD, '', 0, getenv('WORDPRESS_SOCKET')))->query('CREATE DATABASE ' . DB_NAME);

define('WP_INSTALLING', true);
require ABSPATH . 'wp-settings.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Harbour Gazette', 'owner', 'owner@gazette.example', false);
update_option('permalink_structure', '');

$passwords = [];
foreach (['editor', 'author', 'subscriber'] as $role) {
    $user = wp_insert_user(['user_login' => $role, 'user_pass' => wp_generate_password(), 'role' => $role]);
    [$password] = WP_Application_Passwords::create_new_application_password($user, ['name' => 'placegate']);
    $passwords[$role] = WP_Application_Passwords::chunk_password($password);
}
echo json_encode($passwords);
